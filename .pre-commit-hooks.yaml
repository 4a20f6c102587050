- id: nimfasele-check
  name: Check Persian spacing
  entry: nimfasele check
  language: python
  files: &prose (?i)\.(txt|text|md|markdown|mdown|mkd|qmd|rmd|tex|ltx|latex|html?|xhtml|srt|vtt)$
  require_serial: true
- id: nimfasele-fix
  name: Fix Persian spacing
  entry: nimfasele fix
  language: python
  files: *prose
  require_serial: true
