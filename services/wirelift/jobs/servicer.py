"""JobService."""

from collections.abc import Iterator
from datetime import UTC, datetime

import grpc

from wirelift.jobs.batches import Batches
from wirelift.jobs.job import Job
from wirelift.rpc.messages import parse_options_message, read_parse_options
from wirelift.v1 import job_pb2 as pb
from wirelift.v1 import job_pb2_grpc

# Under the 4 MB that a gRPC client takes by default.
_PAGE_BYTES = 3_000_000
Context = grpc.ServicerContext


class JobServicer(job_pb2_grpc.JobServiceServicer):
    name = pb.DESCRIPTOR.services_by_name["JobService"].full_name

    def __init__(self, batches: Batches) -> None:
        self._batches, self._ledger = batches, batches.ledger

    def attach(self, server: grpc.Server) -> None:
        job_pb2_grpc.add_JobServiceServicer_to_server(self, server)

    def CreateJob(self, request: pb.CreateJobRequest, _: Context) -> pb.CreateJobResponse:
        options = read_parse_options(request.options)
        job = self._batches.create(request.request_id, request.name, options)
        return pb.CreateJobResponse(job=self._message(job))

    def UploadImages(
        self, requests: Iterator[pb.UploadImagesRequest], _: Context
    ) -> pb.UploadImagesResponse:
        response = pb.UploadImagesResponse()
        for request in requests:
            self._batches.upload(request.job_id, request.name, request.image, request.error)
            response.count += 1
        return response

    def CloseJob(self, request: pb.CloseJobRequest, _: Context) -> pb.CloseJobResponse:
        return pb.CloseJobResponse(job=self._message(self._ledger.close(request.job_id)))

    def GetJob(self, request: pb.GetJobRequest, _: Context) -> pb.GetJobResponse:
        return pb.GetJobResponse(job=self._message(self._ledger.get(request.job_id)))

    def ListJobs(self, request: pb.ListJobsRequest, _: Context) -> pb.ListJobsResponse:
        jobs = self._batches.jobs(request.offset, request.page_size)
        return pb.ListJobsResponse(jobs=map(self._message, jobs))

    def ListResults(self, request: pb.ListResultsRequest, _: Context) -> pb.ListResultsResponse:
        job = self._ledger.get(request.job_id)
        response, size = pb.ListResultsResponse(job=self._message(job)), 0
        for item, document in self._batches.results(
            job, request.offset, request.page_size, not request.without_documents
        ):
            result = pb.JobResult(
                name=item.name, stem=item.stem, document=document, error=item.error
            )
            if (size := size + result.ByteSize()) > _PAGE_BYTES and response.results:
                break
            response.results.append(result)
        return response

    def GetImage(self, request: pb.GetImageRequest, _: Context) -> pb.GetImageResponse:
        return pb.GetImageResponse(image=self._batches.image(request.job_id, request.name))

    def CancelJob(self, request: pb.CancelJobRequest, _: Context) -> pb.CancelJobResponse:
        return pb.CancelJobResponse(job=self._message(self._ledger.cancel(request.job_id)))

    def DeleteJob(self, request: pb.DeleteJobRequest, _: Context) -> pb.DeleteJobResponse:
        self._batches.delete(request.job_id)
        return pb.DeleteJobResponse()

    def _message(self, job: Job) -> pb.Job:
        expiry = datetime.fromtimestamp(job.touched + self._batches.retention_seconds, UTC)
        return pb.Job(
            id=job.id,
            name=job.name,
            state=job.state,
            total=job.total,
            succeeded=job.succeeded,
            failed=job.failed,
            create_time=datetime.fromtimestamp(job.created, UTC),
            expire_time=None if job.has_work else expiry,
            options=parse_options_message(job.options),
        )
