spindrift_layer(render USES gpu geometry ocean)
