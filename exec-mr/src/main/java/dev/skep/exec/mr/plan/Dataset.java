package dev.skep.exec.mr.plan;

import java.util.List;

/** The rows that some stages write, in the stages' order. */
public record Dataset(List<Stage> stages, int width) {}
