cotile_test(bench)
target_sources(bench_test PRIVATE ../../bench/load/strokes.cpp ../../bench/load/viewer.cpp)
