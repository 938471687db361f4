package io.jenkins.plugins.berth.engine.cluster;

import java.io.Serializable;

/**
 * Where a {@link Connection} leads.
 *
 * @param context the kubeconfig's context, or empty if there is none
 * @param namespace that of the context or service account, or {@code default}
 */
public record Destination(String server, String context, String namespace) implements Serializable {}
