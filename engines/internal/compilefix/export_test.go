package compilefix

// What the external tests see of the judge.
const Accepted, Rejected = accepted, rejected

type Verdict = verdict

var Judge = (*Language).judge
