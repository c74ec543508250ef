# Runs the examples as a user would, and checks what they print and how they exit.

# The test `<target>.<name>` runs the target with the remaining arguments.
function(sporos_example_test target name status pattern)
  if(TARGET ${target})
    sporos_output_test(${target}.${name} example ${status} "${pattern}" $<TARGET_FILE:${target}> ${ARGN})
  endif()
endfunction()

# The same for cg on a real matrix, whose file has the remaining arguments as its lines.
function(sporos_cg_test name status pattern symmetry)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/matrices/${name}.mtx)
  list(JOIN ARGN "\n" lines)
  file(WRITE ${path} "%%MatrixMarket matrix coordinate real ${symmetry}\n${lines}\n")
  sporos_example_test(cg ${name} ${status} "${pattern}" ${path})
endfunction()

sporos_example_test(saxpy result 0 "y: 1, 3, 5, \\.\\.\\., 1999999.sum: 1000000000000")
sporos_example_test(saxpy help 0 "Usage: saxpy" --help)

# These check their own results, and exit with 0 only if all is well. The pattern names the last check.
sporos_example_test(01_views_and_mirrors physics 0 "Galileo" --balls 1001 --steps 50)
sporos_example_test(02_reductions_and_scans physics 0 "share slower" --bins 6001)
sporos_example_test(03_md_range physics 0 "standing wave" --size 101)
sporos_example_test(04_teams_and_scratch physics 0 "outside.*potential" --stars 600 --probes 70)
sporos_example_test(05_streams physics 0 "3 streams.*orbit" --times 10000 --streams 3)
sporos_example_test(06_virtual_functions physics 0 "ball over cylinder" --slices 5000)
sporos_example_test(07_staging physics 0 "through the buffer.*half-lives" --samples 10000 --buffer 3000 --steps 10)
sporos_example_test(particles physics 0 "growth rate" --particles 50000 --steps 120)
sporos_example_test(boids physics 0 "order at the end" --boids 500 --steps 100)
sporos_example_test(lattice_boltzmann physics 0 "Poiseuille.*lattice updates a second.*picture: "
                    --height 30 --steps 300 --reynolds 20)
sporos_example_test(lattice_boltzmann unstable 1 "too coarse" --height 20 --steps 1000 --reynolds 9000)
sporos_example_test(cholesky physics 0 "tasks: 84.*residual.*log determinant" --size 100 --tile 16)
sporos_example_test(cholesky one_tile 0 "tasks: 1.*residual.*log determinant" --size 9 --tile 16)
sporos_example_test(cholesky too_many_tiles 2 "--tile is .1., but must be at least 4" --size 1000 --tile 1)

# What support/ does for all of them.
sporos_example_test(boids help 0 "Usage: boids.*--steps N +time steps .default 150" --help)
sporos_example_test(boids too_few 2 "--boids is .5., but must be a whole number from 100" --boids=5)
sporos_example_test(boids unknown_format 2 "--picture is .a.jpg., but must be a name that ends in" --picture a.jpg)
sporos_example_test(boids missing_folder 2 "must be in a folder that you can write to" --picture absent/a.ppm)

set(converged "relative residual: (0\\.000e\\+00|[0-9.]+e-(09|[1-9][0-9]))")
sporos_example_test(cg poisson 0 "512 rows, 3200 entries.iterations: 19.${converged}.time: .* GB/s" --size 8)
sporos_example_test(cg one_point 0 "iterations: 1.${converged}" --size=1)
sporos_example_test(cg serial 0 "back end: Serial.*iterations: 19.${converged}" --size 8 --backend serial)
if(Kokkos_ENABLE_OPENMP)
  sporos_example_test(cg openmp 0 "back end: OpenMP.*iterations: 19.${converged}" --size 8 --backend OpenMP)
endif()
if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR Kokkos_ENABLE_SYCL OR SPOROS_ENABLE_EMULATED_GPU)
  sporos_example_test(cg gpu 0 "back end: (Cuda|HIP|SYCL|EmulatedGpu).*iterations: 19.${converged}" --size 8 --backend gpu)
endif()
sporos_example_test(cg too_few_iterations 1 "iterations: 3.*did not converge" --size 8 --max-iterations 3)
sporos_example_test(cg tolerance_out_of_reach 1 "did not converge.*raise --tolerance" --size 8 --tolerance 1e-30)

sporos_example_test(cg help 0 "Usage: cg" --help)
sporos_example_test(cg unknown_option 2 "unexpected argument .--sise" --sise 8)
sporos_example_test(cg missing_value 2 "--size needs a value" --size)
sporos_example_test(cg bad_size 2 "--size is .8x., but must be a whole number" --size 8x)
sporos_example_test(cg huge_size 2 "from 1 to 674" --size 2000)
sporos_example_test(cg bad_tolerance 2 "between 0 and 1" --tolerance nan)
sporos_example_test(cg bad_backend 2 "must be serial" --backend abacus)
sporos_example_test(cg file_and_size 2 "not both" a.mtx --size 8)
sporos_example_test(cg missing_file 2 "Cannot open .absent.mtx" absent.mtx)

# In exact arithmetic, conjugate gradients end after as many iterations as there are rows.
sporos_cg_test(small 0 "iterations: 3.${converged}" symmetric "3 3 5" "1 1 4" "2 1 1" "2 2 3" "3 2 -1" "3 3 9")
sporos_cg_test(tiny_values 0 "iterations: 2.${converged}" symmetric "2 2 3" "1 1 4e-200" "2 1 1e-200" "2 2 3e-200")
sporos_cg_test(huge_values 0 "iterations: 2.${converged}" symmetric "2 2 3" "1 1 4e200" "2 1 1e200" "2 2 3e200")
sporos_cg_test(zero_right_hand_side 0 "singular.*iterations: 0.${converged}" symmetric "2 2 3" "1 1 1" "2 1 -1" "2 2 1")
sporos_cg_test(indefinite 1 "breakdown: .* not positive definite" symmetric "2 2 3" "1 1 1" "2 1 -3" "2 2 2")
sporos_cg_test(overflow 1 "breakdown: a NaN or an infinity" symmetric "2 2 3" "1 1 1e-300" "2 1 1e300" "2 2 1")
sporos_cg_test(nan 2 "row 2 .* NaN" general "2 2 2" "1 1 1" "2 2 NaN")
sporos_cg_test(missing_diagonal 2 "row 2 .* zero or missing diagonal" symmetric "2 2 2" "1 1 1" "2 1 1")
sporos_cg_test(negative_diagonal 2 "row 1 .* negative diagonal" general "1 1 1" "1 1 -1")
sporos_cg_test(not_square 2 "2 x 3, but must be square" general "2 3 1" "1 1 1")
sporos_cg_test(damaged 2 "damaged.mtx:4: the value .oops. is not a number" general "2 2 2" "1 1 1" "2 2 oops")
