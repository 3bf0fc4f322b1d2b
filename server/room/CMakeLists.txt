cotile_library(room
  SOURCES
    backlog.cpp
    commits.cpp
    company.cpp
    feed.cpp
    judge.cpp
    ledgers.cpp
    lock_edits.cpp
    long_edit.cpp
    outline_edits.cpp
    plan.cpp
    published.cpp
    reception.cpp
    resolution.cpp
    restore.cpp
    restore_plan.cpp
    reversal_plan.cpp
    room.cpp
    samples.cpp
    seats.cpp
    surveys.cpp
    whereabouts.cpp
  PUBLIC cotile::history cotile::meter
  PRIVATE cotile::access)
