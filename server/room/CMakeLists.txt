cotile_library(room
  SOURCES
    backlog.cpp
    contents.cpp
    draft.cpp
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
    seats.cpp
    subject.cpp
  PUBLIC cotile::proto cotile::store
  PRIVATE cotile::access)
