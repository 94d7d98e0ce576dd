spindrift_layer(ui USES pipeline)
