# Run by `cmake --install`, for the files that only the built program can describe. It is given
# PROGRAM, ARCHIVES, LIBDIR and SCRATCH.

function(install_printed form name folder)
  execute_process(COMMAND ${PROGRAM} describe ${form} OUTPUT_FILE ${SCRATCH}/${name}
                  COMMAND_ERROR_IS_FATAL ANY)
  if(form STREQUAL man)
    execute_process(COMMAND gzip -9nf ${SCRATCH}/${name} COMMAND_ERROR_IS_FATAL ANY)
    set(name ${name}.gz)
  endif()
  file(INSTALL ${SCRATCH}/${name} DESTINATION ${CMAKE_INSTALL_PREFIX}/share/${folder})
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()

file(MAKE_DIRECTORY ${SCRATCH})
install_printed(man spindrift.1 man/man1)
install_printed(bash spindrift bash-completion/completions)
install_printed(zsh _spindrift zsh/vendor-completions)

# The shared libraries that the program names, but for the window's and the compiler's own.
execute_process(COMMAND objdump -p ${PROGRAM} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "NEEDED +[^\n]+" shared "${headers}")
list(FILTER shared EXCLUDE REGEX " (libQt|libxcb|libstdc|libgcc|libc\\.|libm\\.|ld-)")
list(TRANSFORM shared REPLACE "NEEDED +" "-l:")
file(WRITE ${SCRATCH}/SpindriftLibraries.cmake
     "set(Spindrift_ARCHIVES ${ARCHIVES})\nset(Spindrift_SHARED ${shared})\n")
file(INSTALL ${SCRATCH}/SpindriftLibraries.cmake
     DESTINATION ${CMAKE_INSTALL_PREFIX}/${LIBDIR}/cmake/Spindrift)
