spindrift_layer(meshing USES levelset)
