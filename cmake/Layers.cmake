find_package(PkgConfig REQUIRED)

# spindrift_layer(NAME [USES layer...] [PUBLIC library...] [PRIVATE library...])
#
# Makes the sources under the current folder into the library spindrift::NAME, which links only
# the layers that it may use.
function(spindrift_layer name)
  cmake_parse_arguments(ARG "" "" "USES;PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(TRANSFORM ARG_USES PREPEND spindrift::)
  add_library(spindrift_${name} STATIC ${sources})
  add_library(spindrift::${name} ALIAS spindrift_${name})
  set_target_properties(spindrift_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(spindrift_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(spindrift_${name} PUBLIC ${ARG_USES} ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()
