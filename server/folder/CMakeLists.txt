find_package(ICU REQUIRED COMPONENTS uc i18n)

cotile_library(folder PUBLIC cotile::formats cotile::history cotile::merge PRIVATE ICU::i18n ICU::uc)
