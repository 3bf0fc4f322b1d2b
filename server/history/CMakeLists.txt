cotile_library(history
  SOURCES
    archive.cpp
    chronicle.cpp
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
    reports.cpp
    retention.cpp
    reversal.cpp
    reversal_choice.cpp
    subject.cpp
    touch.cpp
    touched.cpp
    verify.cpp
  PUBLIC cotile::proto cotile::store
  PRIVATE cotile::access)
