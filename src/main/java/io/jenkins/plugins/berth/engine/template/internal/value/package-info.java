/**
 * Go's values as templates see them: types, truth, comparison and nil. The limits of a render and its errors are here
 * too, since every walk through a value spends that budget.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.value;
