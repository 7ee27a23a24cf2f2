// Stands in for twenty files that only findHomography's USAC methods reach, with an error that Python can catch.

#include <opencv2/core.hpp>

namespace cv::usac {
Mat findHomography(InputArray, InputArray, int, double, OutputArray, int, double) {
    CV_Error(Error::StsNotImplemented, "tools/site builds OpenCV without USAC");
}
}
