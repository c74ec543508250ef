# Enables CMake's CUDA or HIP language for the whole build, from wherever Sporos was added, and chooses the GPUs.

# enable_language describes the compiler in ordinary variables, which parent and sibling directories do not see, and it
# may not be deferred to the top directory. The cache is the one scope that all directories share, so they go there.
function(_sporos_enable_everywhere language)
  get_directory_property(before VARIABLES)
  set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
  enable_language(${language})
  # CMake's own -O and -DNDEBUG for this language would overrule the project's C++ flags. They are set aside for the
  # targets that do not use Sporos.
  foreach(configuration DEBUG RELEASE RELWITHDEBINFO MINSIZEREL)
    set(name CMAKE_${language}_FLAGS_${configuration})
    if(NOT name IN_LIST before)
      set(SPOROS_${name} "${${name}}" CACHE INTERNAL "")
      set_property(CACHE ${name} PROPERTY VALUE "")
    endif()
  endforeach()
  # CMake learned in 3.25.2 that nvcc has C++20.
  if(CMAKE_VERSION VERSION_LESS 3.25.2 AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  endif()

  get_directory_property(names VARIABLES)
  list(REMOVE_ITEM names ${before})
  list(FILTER names INCLUDE REGEX "^_?CMAKE_.*${language}")
  # A project that enables the language itself must still go through all the steps.
  list(FILTER names EXCLUDE REGEX "_(LOADED|INIT|RUN|WORKS|COMPILED)$")
  set(shared "")
  foreach(name IN LISTS names)
    if(NOT DEFINED CACHE{${name}} AND NOT "${${name}}" MATCHES "\n")
      set(${name} "${${name}}" CACHE INTERNAL "")
      list(APPEND shared ${name})
    endif()
  endforeach()
  set(SPOROS_SHARED_LANGUAGE_VARIABLES "${shared}" CACHE INTERNAL "")
endfunction()

# The shared variables last for one run of CMake.
function(_sporos_forget_shared_language)
  foreach(name IN LISTS SPOROS_SHARED_LANGUAGE_VARIABLES ITEMS SPOROS_SHARED_LANGUAGE_VARIABLES)
    unset(${name} CACHE)
  endforeach()
endfunction()

# Kokkos_ARCH_* options come before CMake's variable, which may hold no more than the compiler's default.
function(_sporos_take_named_gpus language)
  _sporos_architecture_values(named ${language})
  if(named)
    set(CMAKE_${language}_ARCHITECTURES "${named}" CACHE STRING "${language} architectures" FORCE)
    set(CMAKE_${language}_ARCHITECTURES "${named}" PARENT_SCOPE)
    set_property(GLOBAL PROPERTY SPOROS_GPUS_ARE_NAMED TRUE)
  endif()
endfunction()
