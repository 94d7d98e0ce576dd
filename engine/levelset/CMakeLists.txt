spindrift_layer(levelset USES geometry ocean)
