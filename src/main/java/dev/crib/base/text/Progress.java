package dev.crib.base.text;

/** Told how far long work has come. */
public interface Progress {
    void reached(long done, long total);
}
