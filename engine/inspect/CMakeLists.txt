spindrift_layer(inspect USES meshing)
