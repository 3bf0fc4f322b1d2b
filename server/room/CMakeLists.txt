cotile_library(room
  SOURCES
    backlog.cpp
    company.cpp
    contents.cpp
    draft.cpp
    durable_map.cpp
    feed.cpp
    journal.cpp
    judge.cpp
    ledgers.cpp
    log.cpp
    new_map.cpp
    outline_edits.cpp
    outline_record.cpp
    published.cpp
    reversal.cpp
    reversal_choice.cpp
    room.cpp
    samples.cpp
    seats.cpp
    subject.cpp
    surveys.cpp
    whereabouts.cpp
  PUBLIC cotile::proto cotile::store
  PRIVATE cotile::access)
