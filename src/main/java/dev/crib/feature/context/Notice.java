package dev.crib.feature.context;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.nio.file.Path;

/** Something that has changed outside a session, and waits in its mailbox. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Notice.NoteChanged.class),
    @JsonSubTypes.Type(Notice.HandedOff.class),
    @JsonSubTypes.Type(Notice.ManyChanged.class),
    @JsonSubTypes.Type(Notice.InstructionsChanged.class)
})
public sealed interface Notice {
    /** A later notice of the same subject takes its place. */
    String subject();

    /** {@code before} is "" for a new note, and {@code after} for one that is gone. */
    record NoteChanged(String subject, String version, String label, String title, String before, String after)
            implements Notice {}
    /** A session on another branch gets only the {@code pointer}. */
    record HandedOff(String subject, String version, String label, String text, String branch, String pointer)
            implements Notice {}

    record ManyChanged(int count) implements Notice {
        static final String SUBJECT = "many";

        @Override
        public String subject() {
            return SUBJECT;
        }
    }

    record InstructionsChanged(Path file) implements Notice {
        @Override
        public String subject() {
            return "instructions";
        }
    }
}
