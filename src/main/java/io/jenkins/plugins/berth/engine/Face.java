package io.jenkins.plugins.berth.engine;

/** Where a user meets Berth, which decides what its options are called. */
public enum Face {
    /** Options are flags. */
    TERMINAL,
    /** Options are a step's arguments. */
    PIPELINE,
    /** Options are the fields of a form. */
    FORM
}
