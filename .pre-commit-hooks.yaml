- id: darn
  name: darn
  description: Report compile errors and likely mistakes in C, C++, Python and Java. It is built from source.
  entry: darn check --no-model
  language: golang
  types_or: [c, c++, python, java]
  files: (?i)\.(c|h|py|java|cpp|cc|cxx|c\+\+|hpp|hh|hxx|h\+\+|ipp|tpp)$
  require_serial: true
  verbose: true # or a hook that passes could not say what it has not checked

- id: darn-system
  name: darn
  description: The same, with the darn that is on the PATH.
  entry: darn check --no-model
  language: system
  types_or: [c, c++, python, java]
  files: (?i)\.(c|h|py|java|cpp|cc|cxx|c\+\+|hpp|hh|hxx|h\+\+|ipp|tpp)$
  require_serial: true
  verbose: true
