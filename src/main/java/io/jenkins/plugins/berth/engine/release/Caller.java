package io.jenkins.plugins.berth.engine.release;

/** Who runs an operation. The provenance is masked, since it is stored. */
record Caller(String operationId, Provenance provenance) {}
