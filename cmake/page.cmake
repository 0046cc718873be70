# Writes page_template.cpp, which holds the page of `opt --html` as a string.
#
# Each @name@ in page.html is replaced by that file. The scripts are modules that become one, so
# their imports are dropped, and no two of them may define the same name.
function(minir_write_page)
  cmake_path(SET folder NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tools/html)
  file(READ ${folder}/page.html page)
  string(REGEX MATCHALL "[a-z_]+\\.(css|js)" parts "${page}")
  foreach(part ${parts})
    file(READ ${folder}/${part} text)
    string(REGEX REPLACE "\nimport [^;]*;" "" ${part} "${text}")
  endforeach()
  string(CONFIGURE "${page}" page @ONLY)
  configure_file(${folder}/page_template.cpp.in page_template.cpp @ONLY)
  list(TRANSFORM parts PREPEND ${folder}/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/page.html ${parts})
endfunction()
