package dev.skep.exec.mr.job;

/** How much a job reads, which decides where it runs and how much memory it sorts in. */
public record InputSize(long bytes, int files) {}
