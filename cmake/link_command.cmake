# Makes the command small, and quick to start, on Linux.
include(CheckLinkerFlag)

# It drops the parts of the library that it does not use.
target_link_options(minir PRIVATE LINKER:--gc-sections)

check_linker_flag(CXX LINKER:--fatal-warnings,-z,pack-relative-relocs MINIR_CAN_PACK_RELOCATIONS)
if(MINIR_CAN_PACK_RELOCATIONS)
  target_link_options(minir PRIVATE LINKER:-z,pack-relative-relocs)
endif()

# Loading the C++ library takes a fifth of a short run, so the command holds what it needs of that.
# A shared fmt would load it all the same, and fmt_library.cpp is written for fmt 9.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  check_linker_flag(CXX -static-libstdc++ MINIR_CAN_HOLD_LIBSTDCXX)
endif()
if(MINIR_CAN_HOLD_LIBSTDCXX AND CMAKE_BUILD_TYPE STREQUAL Release AND fmt_VERSION VERSION_LESS 10)
  target_link_options(minir PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
  if(fmt_FOUND)
    target_sources(minir PRIVATE cmake/fmt_library.cpp)
    # The separator keeps C++'s locales out.
    set_source_files_properties(cmake/fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
      COMPILE_OPTIONS -Os COMPILE_DEFINITIONS "FMT_STATIC_THOUSANDS_SEPARATOR=','")
  endif()
endif()
