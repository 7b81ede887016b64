<?php

class BookRepo
{
    public function destroy() {}
}

class PageRepo
{
    public function destroy() {}
}

class PageController
{
    private PageRepo $pageRepo;

    public function remove()
    {
        $this->pageRepo->destroy();
    }
}
