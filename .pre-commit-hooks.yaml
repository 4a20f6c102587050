# The hooks are given every staged file, and read those that a run over the folder would.
- id: nimfasele-check
  name: Check Persian spacing
  entry: nimfasele check --skip-unknown
  language: python
  require_serial: true
- id: nimfasele-fix
  name: Fix Persian spacing
  entry: nimfasele fix --skip-unknown
  language: python
  require_serial: true
