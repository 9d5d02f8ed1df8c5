// OpenCV, with its own threads on all cores and its outputs allocated beforehand.
#include "peer.h"

#include <opencv2/imgproc.hpp>

static cv::Mat image(const Task *task, const void *pixels) {
    return {task->height, task->width, CV_8U, const_cast<void *>(pixels)};
}

static void gauss(const Task *task) {
    cv::Mat in = image(task, task->in), out = image(task, task->out);
    while (task->again())
        cv::GaussianBlur(in, out, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
}

// Only the two derivatives are timed. Our time includes the magnitude.
static void sobel(const Task *task) {
    cv::Mat in = image(task, task->in), out = image(task, task->out), dx, dy, length;
    while (task->again())
        cv::spatialGradient(in, dx, dy, 3, cv::BORDER_REPLICATE);
    dx.convertTo(dx, CV_32F);
    dy.convertTo(dy, CV_32F);
    cv::magnitude(dx, dy, length);
    length.convertTo(out, CV_8U);
}

static void equalize(const Task *task) {
    cv::Mat in = image(task, task->in), out = image(task, task->out);
    while (task->again())
        cv::equalizeHist(in, out);
}

const Peer peers[] = {{"OpenCV " CV_VERSION " GaussianBlur", "gauss", 0, gauss},
                      {"OpenCV " CV_VERSION " spatialGradient", "sobel", 0, sobel},
                      {"OpenCV " CV_VERSION " equalizeHist", "equalize", 1, equalize},
                      {}};
