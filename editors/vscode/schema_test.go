// Package vscode_test keeps the extension's settings the same as the server's.
package vscode_test

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"darn/engines/settings"
)

var update = flag.Bool("update", false, "write the settings into package.json")

type property struct {
	Order       int      `json:"order"`
	Type        string   `json:"type"`
	Enum        []string `json:"enum,omitempty"`
	Minimum     *int     `json:"minimum,omitempty"`
	Default     any      `json:"default"`
	Scope       string   `json:"scope,omitempty"`
	Description string   `json:"description"`
}

// schema returns the settings, and those that a workspace must not choose. Any free text may name something to run.
func schema() (properties map[string]property, restricted []string) {
	properties = map[string]property{}
	add := func(name string, p property) {
		p.Order = len(properties)
		if p.Type == "string" && p.Enum == nil {
			p.Scope = "machine"
			restricted = append(restricted, "darn."+name)
		}
		properties["darn."+name] = p
	}
	defaults := reflect.ValueOf(settings.DefaultEditor())
	for _, field := range reflect.VisibleFields(defaults.Type()) {
		name := field.Tag.Get("json")
		if field.Anonymous || name == "trust" { // which the extension takes from VS Code
			continue
		}
		value := defaults.FieldByIndex(field.Index)
		p := property{Type: "string", Default: value.Interface(), Description: field.Tag.Get("doc")}
		switch choices := field.Tag.Get("enum"); {
		case value.Kind() == reflect.Bool:
			p.Type = "boolean"
		case value.CanInt() || value.CanUint():
			p.Type, p.Minimum = "integer", new(0)
		case value.Kind() != reflect.String:
			panic("the schema has no type for " + field.Name)
		case choices != "":
			p.Enum = strings.Split(choices, ",")
		}
		add(name, p)
	}
	add("path", property{
		Type:        "string",
		Default:     "",
		Description: "The darn program to run in place of the extension's own, such as the one in a course's bundle.",
	})
	return properties, restricted
}

func TestTheSettingsAreTheServers(t *testing.T) {
	saved, err := os.ReadFile("package.json")
	if err != nil {
		t.Fatal(err)
	}
	manifest := string(saved)
	properties, restricted := schema()
	for path, value := range map[string]any{
		"contributes.configuration.properties":                      properties,
		"capabilities.untrustedWorkspaces.restrictedConfigurations": restricted,
	} {
		text, err := json.MarshalIndent(value, "      ", "  ")
		if err != nil {
			t.Fatal(err)
		}
		old := gjson.Get(manifest, path)
		manifest = manifest[:old.Index] + string(text) + manifest[old.Index+len(old.Raw):]
	}
	if *update {
		if err := os.WriteFile("package.json", []byte(manifest), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if manifest != string(saved) {
		t.Error("package.json is out of date; run: go test ./editors/vscode -update")
	}
}
