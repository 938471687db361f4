package io.jenkins.plugins.berth.engine.release.internal.store;

import io.jenkins.plugins.berth.engine.release.Provenance;

/** Who runs an operation. The provenance is masked, since it is stored. */
public record Caller(String operationId, Provenance provenance) {}
