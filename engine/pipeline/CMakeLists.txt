spindrift_layer(pipeline USES nodes inspect render)
