package dev.crib.feature.capture;

import dev.crib.agent.Step;
import dev.crib.base.text.Diagnosis;
import dev.crib.memory.store.Conversation;
import java.util.List;
import java.util.OptionalLong;

/** Something that learns from sessions as they are captured. */
public interface Observer {
    Stretch begin(String project, String session);

    /** One reading of a transcript. */
    interface Stretch {
        void accept(Step.ToolRun run, Diagnosis diagnosis);

        /** Called with what has been read, after the entries that were stored before. Nothing may be written yet. */
        void accept(List<Conversation.Entry> entries, int firstNew);

        /** The offset from which the next reading should show it the transcript again, if it is waiting on something. */
        OptionalLong unresolvedFrom();

        /** Called once the new entries are stored. */
        void finish(Conversation conversation);
    }
}
