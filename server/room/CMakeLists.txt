cotile_library(room
  SOURCES
    backlog.cpp
    company.cpp
    feed.cpp
    judge.cpp
    ledgers.cpp
    lock_edits.cpp
    outline_edits.cpp
    published.cpp
    resolution.cpp
    restore.cpp
    room.cpp
    samples.cpp
    seats.cpp
    surveys.cpp
    whereabouts.cpp
  PUBLIC cotile::history
  PRIVATE cotile::access)
