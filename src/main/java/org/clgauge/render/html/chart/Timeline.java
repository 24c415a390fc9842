package org.clgauge.render.html.chart;

import java.util.List;

/** When things ran, in lanes from the top. */
public record Timeline(
    String title, String caption, Axis time, List<String> lanes, List<Stretch> stretches)
    implements Chart {

  public record Stretch(int lane, double start, double end, String tip) {}
}
