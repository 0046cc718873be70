find_package(doctest 2.4 QUIET)
if(NOT doctest_FOUND)
  set(DOCTEST_NO_INSTALL ON)
  FetchContent_Declare(doctest SYSTEM
    GIT_REPOSITORY https://github.com/doctest/doctest.git GIT_TAG v2.4.12 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(doctest)
endif()

# The tests' own code is not worth the time that optimising it would take.
add_compile_options($<$<CONFIG:Release>:-O0>)
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC minir::tools doctest::doctest)
set_source_files_properties(support/doctest_main.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

foreach(suite unit property)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  add_executable(${suite}-tests ${sources})
  target_link_libraries(${suite}-tests PRIVATE test_support)
endforeach()
add_test(NAME unit COMMAND unit-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# In two halves, which can run side by side.
set(loop_sources "*/loop_*,*/copies_*,*/fusion_*,*/unroll_*")
add_test(NAME property-loops COMMAND property-tests --source-file=${loop_sources})
add_test(NAME property-others COMMAND property-tests --source-file-exclude=${loop_sources})

add_executable(golden-test golden/runner.cpp)
target_link_libraries(golden-test PRIVATE test_support)
add_test(NAME golden COMMAND golden-test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(mutate mutation/mutate.cpp)
target_link_libraries(mutate PRIVATE test_support)

add_executable(lessons-test lessons/transcripts.cpp)
target_link_libraries(lessons-test PRIVATE test_support)
add_test(NAME lessons COMMAND lessons-test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

minir_share_headers(test_support unit-tests property-tests golden-test mutate lessons-test)

add_executable(reference-test reference/reference.cpp)
target_link_libraries(reference-test PRIVATE minir::tools)
add_test(NAME reference COMMAND reference-test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(toy ${PROJECT_SOURCE_DIR}/examples/extension/toy.cpp)
target_link_libraries(toy PRIVATE minir::tools)
add_test(NAME extension COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/extension_test
  $<TARGET_FILE:toy>)
add_test(NAME completion COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/completion_test
  $<TARGET_FILE:minir> ${PROJECT_SOURCE_DIR}/tools/completion.bash)

# The fuzz targets link only with the preset `fuzz`. Other builds compile them, so that they keep up.
add_library(fuzzing OBJECT fuzz/fuzzing.cpp)
target_link_libraries(fuzzing PUBLIC test_support)
foreach(target text options passes)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz-${target} fuzz/fuzz_${target}.cpp)
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${target} OBJECT fuzz/fuzz_${target}.cpp)
  endif()
  target_link_libraries(fuzz-${target} PRIVATE fuzzing test_support)
endforeach()
