find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# weft_module(NAME [GLUE] [USES targets...] [HIDES targets...])
#
# Makes the library weft_NAME from every source below the calling folder. USES are visible to its
# users, HIDES are not. GLUE marks template-heavy code off the tick's path, which builds in half the
# time at -O1.
function(weft_module name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "GLUE" "" "USES;HIDES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(weft_${name} STATIC ${sources})
  target_include_directories(weft_${name} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_link_libraries(weft_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_HIDES})
  if(ARG_GLUE)
    target_compile_options(weft_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()

  # A Highway kernel includes itself once a target, so it cannot share a translation unit.
  list(FILTER sources INCLUDE REGEX "_kernels?\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# weft_embed(MODULE NAME FOLDER GLOBS... [BUNDLE SCRIPTS])
#
# Links the matching files into MODULE, as the function that its embedded_NAME.hpp declares. Where
# esbuild is installed, each script directly in the subfolder SCRIPTS is joined with what it imports, and those deeper
# down are left out: a browser needs a round trip for each level of imports, and fetches only six files at a time.
# Style sheets then lose their comments and spaces.
function(weft_embed module name folder)
  cmake_parse_arguments(PARSE_ARGV 3 ARG "" "BUNDLE" "")
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS PREPEND ${folder}/ OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE paths RELATIVE ${folder} CONFIGURE_DEPENDS ${globs})
  list(TRANSFORM paths PREPEND ${folder}/ OUTPUT_VARIABLE files)

  find_program(ESBUILD esbuild)
  if(ARG_BUNDLE AND ESBUILD)
    file(GLOB entries RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/${ARG_BUNDLE}/*.js)
    list(TRANSFORM entries PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE bundles)
    add_custom_command(
      OUTPUT ${bundles}
      COMMAND ${ESBUILD} ${entries} --bundle --minify --format=esm --log-level=warning
              --outdir=${CMAKE_CURRENT_BINARY_DIR}/${ARG_BUNDLE}
      WORKING_DIRECTORY ${folder}
      DEPENDS ${files}
      COMMENT "Bundling ${name}"
      VERBATIM)
    set(sheets ${paths})
    list(FILTER sheets INCLUDE REGEX "\\.css$")
    list(TRANSFORM sheets PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE stripped)
    add_custom_command(
      OUTPUT ${stripped}
      COMMAND ${ESBUILD} ${sheets} --minify-whitespace --log-level=warning --outbase=.
              --outdir=${CMAKE_CURRENT_BINARY_DIR}
      WORKING_DIRECTORY ${folder}
      DEPENDS ${files}
      COMMENT "Stripping the style sheets of ${name}"
      VERBATIM)
    list(FILTER paths EXCLUDE REGEX "^${ARG_BUNDLE}/.*\\.js$|\\.css$")
    list(TRANSFORM paths PREPEND ${folder}/ OUTPUT_VARIABLE files)
    list(APPEND paths ${entries} ${sheets})
    list(APPEND files ${bundles} ${stripped})
  endif()

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DMODULE=${module} -DNAME=${name} "-DPATHS=${paths}" "-DFILES=${files}"
            -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Embedding ${name}"
    VERBATIM)
  # A library of its own: inside MODULE, the custom commands would make all of it wait for what it links.
  add_library(weft_${name} STATIC ${output})
  set_target_properties(weft_${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(weft_${name} PRIVATE ${PROJECT_SOURCE_DIR}/server)
  target_compile_options(weft_${name} PRIVATE -w)
  target_link_libraries(weft_${module} PRIVATE weft_${name})
endfunction()
