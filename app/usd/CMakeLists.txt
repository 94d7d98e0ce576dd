# The OpenUSD converter is a project of its own, because OpenUSD brings its own libstdc++, TBB and
# libpython. scripts/setup_usd.sh builds it.
cmake_minimum_required(VERSION 3.25)
project(SpindriftUsd LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(SPINDRIFT_WERROR "Treat warnings as errors" ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${root} CCACHE_NOHASHDIR=1
                                  ${CCACHE})
endif()

find_package(Threads REQUIRED)
find_package(OpenGL QUIET)
find_package(pxr CONFIG REQUIRED)
get_target_property(usd_library usd LOCATION)
cmake_path(GET usd_library PARENT_PATH usd_libraries)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(spindrift-usd ${sources})
# OpenUSD's headers take far longer to compile than these sources, so they are read once.
set_target_properties(spindrift-usd PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      INSTALL_RPATH $ORIGIN/openusd)
target_include_directories(spindrift-usd PRIVATE ${root})
target_compile_options(spindrift-usd PRIVATE -O1 -Wall -Wextra -Wshadow -Wno-deprecated
                       -Wno-missing-field-initializers $<$<BOOL:${SPINDRIFT_WERROR}>:-Werror>)
target_link_libraries(spindrift-usd PRIVATE usdGeom usdShade usdSkel usdUtils)
# Unlike a RUNPATH, an RPATH comes before whatever another program has put in LD_LIBRARY_PATH.
target_link_options(spindrift-usd PRIVATE LINKER:--disable-new-dtags)
if(TARGET Python3::Python)
  target_link_libraries(spindrift-usd PRIVATE Python3::Python)
endif()
if(EXISTS ${usd_libraries}/libstdc++.so.6)
  target_link_libraries(spindrift-usd PRIVATE ${usd_libraries}/libstdc++.so.6)
endif()

# An installed converter has its own copy of the libraries, and so needs nothing else.
set(home libexec/spindrift)
install(TARGETS spindrift-usd RUNTIME_DEPENDENCY_SET libraries DESTINATION ${home})
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${home}/openusd
        POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
install(FILES ${usd_libraries}/usd/plugInfo.json DESTINATION ${home}/openusd/usd)
foreach(plugin ar sdf usd usdGeom usdLux usdShade usdSkel)
  install(DIRECTORY ${usd_libraries}/usd/${plugin} DESTINATION ${home}/openusd/usd)
endforeach()
cmake_path(GET usd_libraries PARENT_PATH usd_root)
install(CODE "set(USD_ROOT [[${usd_root}]])
              set(LIBRARIES \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${home}/openusd\")
              cmake_path(ABSOLUTE_PATH LIBRARIES)")
install(SCRIPT InstallLicences.cmake)
