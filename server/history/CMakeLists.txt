cotile_library(history
  SOURCES
    condition.cpp
    contents.cpp
    draft.cpp
    durable_map.cpp
    handwork.cpp
    journal.cpp
    log.cpp
    new_map.cpp
    outline_record.cpp
    replay.cpp
    reversal.cpp
    reversal_choice.cpp
    subject.cpp
    touch.cpp
  PUBLIC cotile::proto cotile::store
  PRIVATE cotile::access)
