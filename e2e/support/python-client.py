"""Sends requests through the Python SDK's client, and prints what it made of the replies."""

import asyncio
import json
import sys

import httpx2
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


def transport_to(server):
    if "url" not in server:
        return StdioServerParameters(**server)
    http_client = httpx2.AsyncClient(headers=server["headers"], timeout=100, trust_env=False)
    return streamable_http_client(server["url"], http_client=http_client)


async def send(client, method, params):
    progress = []

    async def note(amount, total, message):
        progress.append({"progress": amount, "message": message})

    senders = {
        "listTools": client.list_tools,
        "callTool": lambda **call: client.call_tool(**call, progress_callback=note),
        "listResources": client.list_resources,
        "listResourceTemplates": client.list_resource_templates,
        "readResource": client.read_resource,
        "listPrompts": client.list_prompts,
        "getPrompt": client.get_prompt,
    }
    try:
        result = await senders[method](**params)
    except MCPError as error:
        return {"thrown": str(error)}
    return {
        **result.model_dump(mode="json", by_alias=True, exclude_none=True),
        "progress": progress,
    }


async def main(server, requests):
    async with Client(transport_to(server)) as client:
        replies = {key: await send(client, *request) for key, request in requests.items()}
        print(json.dumps({**replies, "instructions": client.instructions}))


asyncio.run(main(**json.load(sys.stdin)))
