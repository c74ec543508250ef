# Reproducible sums beside plain ones, and with_best_space beside each device alone. beyond.py prints the ratios.
add_executable(beyond_benchmarks ${CMAKE_CURRENT_LIST_DIR}/best_space.cpp ${CMAKE_CURRENT_LIST_DIR}/reproducible_sum.cpp)
target_link_libraries(beyond_benchmarks PRIVATE benchmark_main)
list(APPEND programs beyond_benchmarks)
