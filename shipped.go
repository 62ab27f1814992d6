// Package darn holds the files of this repository that a binary hands on in a bundle. It stands at the top
// because Go embeds nothing from above a package's own folder. It knows nothing of the rest of darn.
package darn

import "embed"

// Shipped has the licence and the Neovim plugin, at their paths in the repository.
//
//go:embed LICENSE editors/nvim/[dlp]*
var Shipped embed.FS
