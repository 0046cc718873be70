# Against an installed minir:   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
# Or building minir as well:    cmake -B build -DMINIR_GIT_URL=URL [-DMINIR_GIT_TAG=COMMIT]
cmake_minimum_required(VERSION 3.25)
project(toy LANGUAGES CXX)

if(MINIR_GIT_URL)
  set(MINIR_GIT_TAG main CACHE STRING "The branch, tag or commit of minir to build")
  include(FetchContent)
  FetchContent_Declare(minir GIT_REPOSITORY ${MINIR_GIT_URL} GIT_TAG ${MINIR_GIT_TAG})
  FetchContent_MakeAvailable(minir)
else()
  find_package(minir 0.1 REQUIRED)
endif()

add_executable(toy toy.cpp)
target_link_libraries(toy PRIVATE minir::tools)
