# minir as WebAssembly: minir.js and minir.wasm, for build.js to take up. Configure with `emcmake`.
cmake_minimum_required(VERSION 3.25)
project(minir_playground LANGUAGES CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
file(STRINGS ${root}/CMakeLists.txt version REGEX "^project\\(")
string(REGEX MATCH "[0-9.]+" version "${version}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-fwasm-exceptions -Wall -Wextra -Wno-missing-field-initializers
  -Wno-deprecated-literal-operator)
# Format strings are checked by the native build. The separator keeps C++'s locales out.
add_compile_definitions(NDEBUG MINIR_VERSION="${version}" FMT_CONSTEVAL=
  "FMT_STATIC_THOUSANDS_SEPARATOR=','")

# Only fmt's headers are taken from this machine, so they get a folder of their own.
find_path(FMT_HEADERS format-inl.h PATH_SUFFIXES fmt include/fmt
  PATHS /usr /usr/local /opt/homebrew NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${FMT_HEADERS}/ DESTINATION include/fmt)
include_directories(${root})
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/ir/*.cpp ${root}/parser/*.cpp
  ${root}/analysis/*.cpp ${root}/transforms/*.cpp ${root}/tools/*.cpp)
list(FILTER sources EXCLUDE REGEX "/tools/(main|native/executor)\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${root} OUTPUT_VARIABLE path)
  cmake_path(GET path PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} batch)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
endforeach()

# What an edit waits for, and the interpreter, are built for speed; all else for size.
set(hot ${sources})
list(FILTER hot INCLUDE REGEX "/(analysis/(execution|execution/models|sets)|tools/(html|picture))/[^/]*$")
list(REMOVE_ITEM sources ${hot})
add_library(fast OBJECT ${hot})
add_library(small OBJECT ${sources})
target_compile_options(fast PRIVATE -O2)
target_compile_options(small PRIVATE -Oz "SHELL:-Xclang -fno-pch-timestamp")
target_precompile_headers(small PRIVATE ${root}/ir/builder.h ${root}/ir/diagnostic.h)
set_target_properties(fast small PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

include(${root}/cmake/page.cmake)
minir_write_page()
add_executable(minir ${root}/cmake/fmt_library.cpp ${PROJECT_BINARY_DIR}/page_template.cpp)
target_compile_options(minir PRIVATE -O2)
target_link_libraries(minir PRIVATE fast small)
# Above -O1, Emscripten runs `wasm-opt`, which takes a minute to save 4% of the download. The stack
# is as large as a process has, and lies first in memory, so that passing its end traps.
target_link_options(minir PRIVATE -O1 -fwasm-exceptions --no-entry
  -Wl,--strip-all,--compress-relocations,--stack-first -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH
  -Wl,--wrap=_ZNSt3__28to_charsEPcS0_dNS_12chars_formatEi  # See float_digits.cpp.
  -Wl,--wrap=tanhf,--wrap=tanh  # See tanh.cpp.
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sAUTO_NATIVE_LIBRARIES=0 -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_answerRequest -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8)

file(READ ${EMSCRIPTEN_ROOT_PATH}/LICENSE emscripten_licence)
file(READ ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT musl_licence)
file(WRITE ${PROJECT_BINARY_DIR}/licences.txt "${emscripten_licence}\n${musl_licence}")
