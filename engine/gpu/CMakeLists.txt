spindrift_layer(gpu USES core)
