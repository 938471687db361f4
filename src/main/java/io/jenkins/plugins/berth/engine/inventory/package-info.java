/**
 * Reads Ansible inventories as Ansible does, and selects their hosts by pattern. It reads and writes only the files it
 * is given: it runs no inventory script, evaluates no Jinja and opens no vault.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.inventory;

import org.jspecify.annotations.NullMarked;
