# From the bottom up: a layer may use only those listed before it.
foreach(layer core geometry gpu io ocean levelset meshing inspect props bodies liquid strands vegetation splash render graph nodes pipeline api)
  add_subdirectory(${layer})
  spindrift_precompile(spindrift_${layer} 15)
endforeach()
