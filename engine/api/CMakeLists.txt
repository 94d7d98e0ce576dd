spindrift_layer(api USES nodes)
