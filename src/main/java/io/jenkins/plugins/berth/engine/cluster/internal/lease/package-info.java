/**
 * What every queue that is kept in Leases shares, whether it is for a release or for hosts: the order of its waiters.
 * It works on objects that others have read, and sends nothing.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.cluster.internal.lease;

import org.jspecify.annotations.NullMarked;
