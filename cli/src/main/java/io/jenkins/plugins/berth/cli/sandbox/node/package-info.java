/**
 * The sandbox's simulated node, standing in for scheduler, kubelet, load balancer and storage. It runs no containers:
 * it reports what a real node would, and annotations choose what goes wrong. It knows only the Kubernetes API.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.sandbox.node;

import org.jspecify.annotations.NullMarked;
