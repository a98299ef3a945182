#include "commands/color.hpp"

#include <string>

#include "commands/file_text.hpp"

namespace weft::commands {
namespace {

constexpr std::string_view kColorNames =
    " aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown"
    " burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue"
    " darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange"
    " darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise"
    " darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia"
    " gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo"
    " ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan"
    " lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue"
    " lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon"
    " mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue"
    " mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin"
    " navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen"
    " paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red"
    " rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue"
    " slategray slategrey snow springgreen steelblue tan teal thistle tomato transparent turquoise violet"
    " wheat white whitesmoke yellow yellowgreen ";
constexpr std::string_view kColorFunctions = " rgb rgba hsl hsla hwb lab lch oklab oklch color ";

bool is_word_of(std::string_view words, const std::string& word) {
  return word.find(' ') == std::string::npos && words.find(' ' + word + ' ') != std::string_view::npos;
}

}  // namespace

bool is_css_color(std::string_view text) {
  const std::string color = lower_case(text);
  if (color.starts_with('#')) {
    const std::size_t digits = color.size() - 1;
    return (digits == 3 || digits == 4 || digits == 6 || digits == 8) &&
           color.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
  }
  const std::size_t open = color.find('(');
  if (open == std::string::npos) return is_word_of(kColorNames, color);
  return is_word_of(kColorFunctions, color.substr(0, open)) && color.ends_with(')') &&
         color.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.,%/+- ", open + 1) == color.size() - 1;
}

}  // namespace weft::commands
