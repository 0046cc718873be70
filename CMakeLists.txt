cmake_minimum_required(VERSION 3.25)
project(minir VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "MLIR's loop and buffer machinery, small enough to read")

option(MINIR_BUILD_TESTS "Build minir's tests" ${PROJECT_IS_TOP_LEVEL})
option(MINIR_INSTALL "Give minir install rules" ${PROJECT_IS_TOP_LEVEL})
option(MINIR_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  # Most of a small file's compile time goes to the standard headers; batches share that cost.
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
endif()
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${MINIR_WARNINGS_AS_ERRORS}>:-Werror>)
add_compile_options("$<$<CONFIG:Release>:-ffunction-sections;-fdata-sections>")
# Clang 19 blames its caller for a deprecated function inside libstdc++ 12's `stable_sort`.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# GCC 12 sees an overlap in `"text" + std::string`, and takes a batch's sources for headers.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage>")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # A batch needs little more memory if GCC never collects its garbage, and a tenth less time.
  add_compile_options(--param=ggc-min-heapsize=1048576)
  # Padding and a second copy of each function's unwind table make the command 5% larger.
  add_compile_options(-fno-align-functions -fno-align-jumps -fno-align-loops
    -fno-reorder-blocks-and-partition)
endif()

find_package(Threads REQUIRED)
include(FetchContent)
find_package(fmt 9 QUIET)
if(NOT fmt_FOUND)
  set(fmt_VERSION 9.1.0)
  set(FMT_INSTALL ${MINIR_INSTALL})
  FetchContent_Declare(fmt SYSTEM
    GIT_REPOSITORY https://github.com/fmtlib/fmt.git GIT_TAG ${fmt_VERSION} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(fmt)
endif()

# Cuts the sources of each folder into even batches, so that a new file disturbs no other folder's.
function(minir_batch_by_folder target)
  set(sources ${ARGN})
  list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  set(distinct ${folders})
  list(REMOVE_DUPLICATES distinct)
  foreach(folder IN LISTS distinct)
    set(members "")
    foreach(source home IN ZIP_LISTS sources folders)
      if(home STREQUAL folder)
        list(APPEND members ${source})
      endif()
    endforeach()
    list(LENGTH members count)
    string(MAKE_C_IDENTIFIER ${folder} name)
    set(index 0)
    foreach(source IN LISTS members)
      math(EXPR batch "${index} * ((${count} + 23) / 24) / ${count}")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name}_${batch})
      math(EXPR index "${index} + 1")
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Little time is spent in these folders, so they are built to be small.
set(cold_folders ir/dialects/linalg ir/dialects/shaped ir/dialects/vector analysis/bounds
  analysis/execution/comparison transforms/bufferize transforms/calls transforms/deallocation
  transforms/locality transforms/loops transforms/lowering transforms/schedule transforms/slices
  transforms/tensors tools)
list(JOIN cold_folders | cold_pattern)

# One library for each layer, from every source in its folder. The arguments are the layers below.
function(minir_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|^tools/playground/")
  set(cold ${sources})
  list(FILTER cold INCLUDE REGEX "^(${cold_pattern})/")
  list(FILTER sources EXCLUDE REGEX "^(${cold_pattern})/")
  add_library(minir_${name} STATIC ${sources})
  minir_batch_by_folder(minir_${name} ${sources})
  add_library(minir::${name} ALIAS minir_${name})
  target_compile_features(minir_${name} PUBLIC cxx_std_20)
  target_include_directories(minir_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(minir_${name} PUBLIC ${ARGN})
  if(cold)
    add_library(minir_${name}_cold OBJECT ${cold})
    minir_batch_by_folder(minir_${name}_cold ${cold})
    target_include_directories(minir_${name}_cold PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(minir_${name}_cold PRIVATE fmt::fmt)
    target_compile_options(minir_${name}_cold PRIVATE $<$<CONFIG:Release>:-Os>)
    target_sources(minir_${name} PRIVATE $<TARGET_OBJECTS:minir_${name}_cold>)
  endif()
endfunction()

minir_layer(ir fmt::fmt Threads::Threads)
minir_layer(parser minir::ir)
minir_layer(analysis minir::ir)
minir_layer(transforms minir::analysis)
minir_layer(tools minir::transforms minir::parser)
target_compile_definitions(minir_tools_cold PRIVATE MINIR_VERSION="${PROJECT_VERSION}")

# The first target compiles the headers that most batches include, and the others reuse that. They
# need the same flags. `minir_ir` does without, since a precompiled header gives no warnings.
function(minir_share_headers first)
  if(CMAKE_UNITY_BUILD)
    target_precompile_headers(${first} PRIVATE <algorithm> <functional> <cmath> <numeric>
      <ir/builder.h> <ir/refusal.h> <ir/walk.h> <ir/dialects/affine.h> <ir/dialects/memref.h>)
    foreach(target IN LISTS ARGN)
      target_precompile_headers(${target} REUSE_FROM ${first})
    endforeach()
  endif()
endfunction()
minir_share_headers(minir_parser minir_analysis minir_transforms)
minir_share_headers(minir_ir_cold minir_analysis_cold minir_transforms_cold minir_tools_cold)

include(cmake/page.cmake)
minir_write_page()
target_sources(minir_tools PRIVATE ${PROJECT_BINARY_DIR}/page_template.cpp)

add_executable(minir tools/main.cpp)
add_executable(minir::minir ALIAS minir)
target_link_libraries(minir PRIVATE minir::tools)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(cmake/link_command.cmake)
endif()

if(MINIR_INSTALL)
  include(cmake/install.cmake)
endif()
if(MINIR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
