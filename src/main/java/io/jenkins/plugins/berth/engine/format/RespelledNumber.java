package io.jenkins.plugins.berth.engine.format;

import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/** An unquoted YAML number that a template prints otherwise than it was written: 1.30 as 1.3, and 01234 as 668. */
public record RespelledNumber(int line, String written, String printed) {

    /** Those of a readable text whose integers are kept whole. */
    public static List<RespelledNumber> in(String yaml) {
        List<RespelledNumber> found = new ArrayList<>();
        Parser parser = YamlTokens.parser(yaml, "");
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent() instanceof ScalarEvent scalar
                    && scalar.isPlain()
                    && scalar.getTag() == null
                    && YamlScalars.resolve(scalar.getValue()) instanceof Number number) {
                String printed = number instanceof Double fraction ? GoFloat.shortest(fraction) : number.toString();
                if (!printed.equals(scalar.getValue())) {
                    found.add(new RespelledNumber(scalar.getStartMark().getLine() + 1, scalar.getValue(), printed));
                }
            }
        }
        return found;
    }
}
