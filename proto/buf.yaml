# What may not change after a release: the encoding, every name that JSON shows, and the set of messages.
version: v2
breaking:
  use:
    - WIRE_JSON
    - PACKAGE_ENUM_NO_DELETE
    - PACKAGE_MESSAGE_NO_DELETE
