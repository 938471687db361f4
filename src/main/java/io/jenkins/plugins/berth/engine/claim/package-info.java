/**
 * Gives each host of an inventory to one holder at a time, in the order of asking. A claim is one record in a store, a
 * Lease or an entry of a file, and holds nothing but names: no variable of a host ever reaches a store.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.claim;

import org.jspecify.annotations.NullMarked;
