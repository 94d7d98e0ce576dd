spindrift_layer(pipeline USES nodes render)
